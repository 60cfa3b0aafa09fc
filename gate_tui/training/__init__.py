"""Order, epochs and outcomes, on a timeline that can be rewound."""
