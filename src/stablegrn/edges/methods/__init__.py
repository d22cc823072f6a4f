"""The inference methods. `stablegrn.edges.registry` lists them."""
