"""The browser edition: the course as static files, in JupyterLite, with Python from Pyodide."""
