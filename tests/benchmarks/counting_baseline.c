/* What compiled code does with the obvious method: take the grids one by one, flood each as a bit
 * board, and walk the solvable ones. Build with -DROWS=5 -DCOLS=5, so that the size is a constant.
 * Prints the solvable count, the meeting count and the CPU seconds. */
#include <inttypes.h>
#include <stdio.h>
#include <time.h>

/* Each row has a spare bit at its end and the board a spare row on top, all of them wall,
 * so that neither the flood nor a walker needs a bounds check. */
#define STRIDE (COLS + 1)
#define START STRIDE
#define GOAL (ROWS * STRIDE + COLS - 1)
#define BIT(place) (UINT64_C(1) << (place))

_Static_assert(GOAL + STRIDE < 64 && GOAL > START, "the board must fit in 64 bits");

enum { UP, RIGHT, DOWN, LEFT };
static const int offset[] = {-STRIDE, 1, STRIDE, -1};

typedef struct { int place; unsigned heading; } Walker;

static int is_solvable(uint64_t floor) {
    for (uint64_t wet = BIT(START);;) {
        uint64_t wetter = floor & (wet | wet << 1 | wet >> 1 | wet << STRIDE | wet >> STRIDE);
        if (wetter == wet) return wet >> GOAL;
        wet = wetter;
    }
}

static Walker step(uint64_t floor, Walker walker) {
    unsigned way = (walker.heading + 1) % 4;
    while (!(floor & BIT(walker.place + offset[way]))) way = (way + 3) % 4;
    return (Walker){walker.place + offset[way], way};
}

static int walkers_meet(uint64_t floor) {
    for (Walker a = {START, DOWN}, b = {GOAL, UP};;) {
        a = step(floor, a);
        b = step(floor, b);
        if (a.place == b.place) return 1;
        if (a.place == GOAL || b.place == START) return 0;
    }
}

int main(void) {
    const uint64_t ends = BIT(START) | BIT(GOAL);
    uint64_t others = 0, chosen = 0, solvable = 0, meeting = 0;
    for (int row = 1; row <= ROWS; row++) others |= (BIT(COLS) - 1) << row * STRIDE;
    others ^= ends;

    clock_t began = clock();
    do {
        if (is_solvable(chosen | ends)) {
            solvable++;
            meeting += walkers_meet(chosen | ends);
        }
        chosen = (chosen - others) & others; /* the next subset */
    } while (chosen);
    double seconds = (double)(clock() - began) / CLOCKS_PER_SEC;
    printf("%" PRIu64 " %" PRIu64 " %f\n", solvable, meeting, seconds);
    return 0;
}
