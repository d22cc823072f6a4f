"""How the sampler's kernels are compiled."""

from functools import partial

from stablegrn.compiled import kernel

# They allocate nothing, so they need not count references to the arrays in their arguments, which would
# take longer than their arithmetic.
outer = partial(kernel, _nrt=False, no_cfunc_wrapper=True, fastmath={"reassoc", "contract"})
inner = partial(outer, no_cpython_wrapper=True)  # only other kernels can call these
inline = partial(inner, forceinline=True)  # for small steps, where passing the arguments is the main cost
