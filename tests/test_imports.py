from graphlib import TopologicalSorter

import grimp


def test_no_files_import_each_other_in_a_circle():
    """Late imports and those for types count too. Sorting raises a CycleError that names the files."""
    graph = grimp.build_graph("rimward", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    order = list(TopologicalSorter(imports).static_order())
    assert order.index("rimward.errors") < order.index("rimward.ui.shell.main_window")
