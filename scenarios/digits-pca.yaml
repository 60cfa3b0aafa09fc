# The same 64 pixels, squeezed into the two directions in which the images differ most.
name: Digits 0 and 1, in 2D
description: Two principal components make the images into points. tab shows the pictures.
data: digits
classes: [0, 1]
pca: 2
