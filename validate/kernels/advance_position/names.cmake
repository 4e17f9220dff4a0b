set(kernels advance_position advance_position_packed)
set(on_cells ON)
