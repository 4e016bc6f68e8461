"""The values that every stage shares. Nothing here touches a browser, the network or a heavy library."""
