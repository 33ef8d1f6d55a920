"""Users' programs: run them within limits, record them line by line, and check them."""
