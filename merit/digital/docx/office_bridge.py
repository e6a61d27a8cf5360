"""Converts documents through a running LibreOffice. Run by LibreOffice's own Python, never imported."""

import json
import os
import sys
import time
from typing import Any

import uno
from com.sun.star.beans import PropertyValue
from com.sun.star.connection import NoConnectException

NEVER_EXECUTE = 0  # com.sun.star.document.MacroExecMode
NO_UPDATE = 0  # com.sun.star.document.UpdateDocMode
FILTERS = {"docx": "MS Word 2007 XML", "doc": "MS Word 97", "odt": "writer8", "pdf": "writer_pdf_Export"}


def properties(**values: Any) -> Any:
    return tuple(PropertyValue(Name=name, Value=value) for name, value in values.items())


def connect(pipe: str) -> Any:
    local = uno.getComponentContext()
    resolver = local.ServiceManager.createInstanceWithContext("com.sun.star.bridge.UnoUrlResolver", local)
    while True:  # the caller's timeout bounds this
        try:
            return resolver.resolve(f"uno:pipe,name={pipe};urp;StarOffice.ComponentContext").ServiceManager
        except NoConnectException:
            time.sleep(0.02)


def convert(desktop: Any, source: str, target: str) -> bool:
    loading = properties(
        Hidden=True,
        ReadOnly=True,
        FilterName=FILTERS[source.rpartition(".")[2]],
        MacroExecutionMode=NEVER_EXECUTE,
        UpdateDocMode=NO_UPDATE,
    )
    document = desktop.loadComponentFromURL(uno.systemPathToFileUrl(source), "_blank", 0, loading)
    if document is None:
        return False
    options = properties(
        UseLosslessCompression=True,
        ReduceImageResolution=False,
        ExportBookmarks=False,
        ExportFormFields=False,
        UseTaggedPDF=False,
    )
    data = uno.Any("[]com.sun.star.beans.PropertyValue", options)
    document.storeToURL(
        uno.systemPathToFileUrl(target),
        properties(FilterName=FILTERS[target.rpartition(".")[2]], FilterData=data),
    )
    document.close(True)
    return True


def version_of(services: Any) -> str:
    product = services.createInstance(
        "com.sun.star.configuration.ConfigurationProvider"
    ).createInstanceWithArguments(
        "com.sun.star.configuration.ConfigurationAccess", properties(nodepath="/org.openoffice.Setup/Product")
    )
    return str(product.getByName("ooSetupVersionAboutBox"))


def main() -> None:
    services = connect(sys.argv[1])
    desktop, version = services.createInstance("com.sun.star.frame.Desktop"), version_of(services)
    with os.fdopen(int(os.environ["MERIT_REPLIES"]), "w", buffering=1) as replies:
        for line in os.fdopen(int(os.environ["MERIT_REQUESTS"])):
            print(json.dumps([convert(desktop, *json.loads(line)), version]), file=replies)


if __name__ == "__main__":
    main()
