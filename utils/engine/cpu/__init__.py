"""What makes a model fast on a CPU: kernels that Numba compiles, and the code that puts them to use."""
