"""`merit bench reading`: the reader beside others, on generated or real photos."""
