"""Modules import each other one way."""

from graphlib import TopologicalSorter

import grimp


def test_there_is_no_circle_of_imports_not_even_for_types():
    graph = grimp.build_graph("journal", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    order = list(TopologicalSorter(imports).static_order())
    assert order.index("journal.core.session") < order.index("journal.core.game")
