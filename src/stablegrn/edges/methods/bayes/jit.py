"""How the sampler's kernels are compiled."""

from functools import partial

from stablegrn.edges.compiled import kernel

# For kernels that only other kernels call. They allocate nothing, so they need not count references to the
# arrays in their arguments, which would take longer than their arithmetic.
inner = partial(
    kernel, _nrt=False, no_cpython_wrapper=True, no_cfunc_wrapper=True, fastmath={"reassoc", "contract"}
)
