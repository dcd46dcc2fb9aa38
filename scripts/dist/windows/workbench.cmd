@echo off
title cadproof
rem Explorer runs a file from inside a ZIP without the files beside it.
if not exist "%~dp0node.exe" goto unpack
cd /d "%USERPROFILE%"
"%~dp0node.exe" "%~dp0app\dist\cli.js" serve --open %*
if errorlevel 1 pause
exit /b

:unpack
echo First right-click the ZIP file and choose Extract All. Then open this file in the new folder.
pause
