"""Version 1 of the thin-wall PNG. This file must open as this maze for ever."""

import base64

import pytest

import mazepy
from tests.helpers import drawn

GOLDEN = (
    "iVBORw0KGgoAAAANSUhEUgAAAJQAAACUCAMAAABC4vDmAAABWVBMVEUfKTf////78db568n35bz136/z2aLx05XvzYjt"
    "x3sSMXUlY+slY+wlY+0lY+4lY+8lY/AlY/ElY/IlY/MIRS8Qil8QimAQimEQimIQimMQimQQimUQimYQimdaKQS0Uwm0"
    "Uwq0Uwu0Uwy0Uw20Uw60Uw+0UxC0UxE+HXZ8Ou18Ou58Ou98OvB8OvF8OvJ8OvN8OvR8OvUHRS8Pil8PimAPimEPimIP"
    "imMPimQPimUPimYPimdoHBfROC/RODDRODHRODLRODPRODTRODXRODbRODcJRS8Ril8RimARimERimIRimMRimQRimUR"
    "imYRimfo7PHo7PL+/v7///3+//39//38//3//v3+/v39/v38/v3//f3+/f39/f38/f3//P3+/P39/P38/P3///z+//z9"
    "//z8//z//vz+/vz9/vz8/vz//fz+/fz9/fz8/fz//Pz+/Pz9/Pz8/PxCW6tKAAAA70lEQVR4nO3UMQ7CMBBE0VBwotSc"
    "gvvfBSoanHiMiLJW3q+sKMUrVrM8C7acDWgFlQaVBpUGlQaVBpUGlQaVBpUGlQaVtola3t0GWn4ICqqHug8EBVULtXaD"
    "goI6HvUZAKjpUFtvqOlQJW8Kag+1VpwEqAFU+76gZkCVX3SoPdRadBKgUlQ7KCioC6HCoKAugxr9Hwrqn0FBzY16dIOC"
    "gjoe1ZZCzYDaekNNhyp5U1B91Pd3qIlQjfuCgoI6GPVo7gHUPKh2UFBQF0KFQUGVQY0GBbWHOjOoNKg0qDSoNKg0qDSo"
    "NKg0qDSoNKi0kqgXsYAG7lgSqLkAAAAASUVORK5CYII="
)


@pytest.mark.native
def test_a_thin_png_as_it_was_first_written():
    assert mazepy.loads(base64.b64decode(GOLDEN)) == drawn("S#5 .#. ..G")
