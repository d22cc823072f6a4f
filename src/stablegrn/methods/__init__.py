"""The inference methods. `stablegrn.methods.registry` lists them."""
