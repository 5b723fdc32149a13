"""The commands that span the games. `catalog` lists them."""
