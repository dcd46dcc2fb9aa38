@"%~dp0node.exe" "%~dp0app\dist\cli.js" %*
