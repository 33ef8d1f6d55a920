"""The commands. `mazepy.cli` lists them."""
