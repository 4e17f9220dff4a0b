"""`hotloop loops`: what the inner loops of machine code do, and what limits them."""
