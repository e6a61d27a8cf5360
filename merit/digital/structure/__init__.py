"""Reading order, regions and tables: from a template's styles, a PDF's tags, or the geometry."""

from merit.digital.structure.regions import add_entities

__all__ = ["add_entities"]
