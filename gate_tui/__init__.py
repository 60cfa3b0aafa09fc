"""A perceptron that learns in the terminal, exactly as by hand."""
