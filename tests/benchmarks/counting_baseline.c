/* The unit T: what compiled code does with the obvious method. It takes the grids one by one, floods
 * each as a bit board, and walks the solvable ones. Build with -O2 -DROWS=5 -DCOLS=5.
 * Prints the solvable count, the meeting count and the CPU seconds. */
#include <inttypes.h>
#include <stdio.h>
#include <time.h>

#define GOAL (ROWS * COLS - 1)
#define OUTSIDE (-1)
#define BIT(cell) (UINT64_C(1) << (cell))

_Static_assert(0 < GOAL && GOAL < 63, "the board must fit in 64 bits");

enum { UP, RIGHT, DOWN, LEFT };

typedef struct { int cell; unsigned heading; } Walker;

static int beside[GOAL + 1][4];
static uint64_t first_col, last_col;

static int is_solvable(uint64_t floor) {
    for (uint64_t wet = BIT(0);;) {
        uint64_t sideways = (wet & ~last_col) << 1 | (wet & ~first_col) >> 1;
        uint64_t wetter = floor & (wet | sideways | wet << COLS | wet >> COLS);
        if (wetter == wet) return wet >> GOAL;
        wet = wetter;
    }
}

static Walker step(uint64_t floor, Walker walker) {
    for (unsigned way = (walker.heading + 1) % 4;; way = (way + 3) % 4) {
        int cell = beside[walker.cell][way];
        if (cell != OUTSIDE && floor & BIT(cell)) return (Walker){cell, way};
    }
}

static int walkers_meet(uint64_t floor) {
    for (Walker a = {0, DOWN}, b = {GOAL, UP};;) {
        a = step(floor, a);
        b = step(floor, b);
        if (a.cell == b.cell) return 1;
        if (a.cell == GOAL || b.cell == 0) return 0;
    }
}

int main(void) {
    for (int cell = 0; cell <= GOAL; cell++) {
        if (cell % COLS == 0) first_col |= BIT(cell);
        if (cell % COLS == COLS - 1) last_col |= BIT(cell);
        beside[cell][UP] = cell < COLS ? OUTSIDE : cell - COLS;
        beside[cell][DOWN] = cell + COLS > GOAL ? OUTSIDE : cell + COLS;
        beside[cell][LEFT] = first_col & BIT(cell) ? OUTSIDE : cell - 1;
        beside[cell][RIGHT] = last_col & BIT(cell) ? OUTSIDE : cell + 1;
    }
    const uint64_t ends = BIT(0) | BIT(GOAL), others = (BIT(GOAL + 1) - 1) ^ ends;
    uint64_t chosen = 0, solvable = 0, meeting = 0;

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
