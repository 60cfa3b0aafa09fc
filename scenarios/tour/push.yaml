name: What an update does
table:
  - [2, 1, 1]
  - [0, 2, 0]
  - [1, -1, 1]
learning_rate: 1
weights: [-2, 2]
bias: 0.5
lesson:
  chapter: Why it works
  intro: >-
    Inputs can be any numbers. Think of the weights as an arrow w, from (0,0) to (w₁,w₂). It points to
    the side of the line that fires. An update adds the sample's own arrow x to it, or takes it away. That always moves this sample's z the right way, by
    η×(‖x‖² + 1). Here ‖x‖² is x₁² + x₂², the square of the arrow's length, and the 1 comes from the bias.
  task: Press space to see an update. With η = 1, by how much would an update on the sample (3,4) move its z?
  goal:
    answer: 26
    replies:
      25: The bias moves too, which adds 1.
      8: Square each input first.
      6: It takes the square of the length.
      50: Square each input, and then add.
  hints:
    - ‖x‖² is 3² + 4².
  solved: >-
    Yes: 1×(9 + 16 + 1) = 26. Every update helps its own sample. But why should it ever get them all right
    at once?
  view: update
  show: [step, update]
  lock: all
  next: tour/weights
