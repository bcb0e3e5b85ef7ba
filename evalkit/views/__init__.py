"""What the figures and widgets show, worked out with NumPy alone. Nothing here draws."""
