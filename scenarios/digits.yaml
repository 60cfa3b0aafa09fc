# Each input is one pixel of a handwritten digit, so the weights are a picture too.
name: Digits 0 and 1
description: Each mistake adds or subtracts an image. n jumps to the next.
data: digits
classes: [0, 1]
