@echo off
rem Opens a console in the campaign's folder, where "sel-audit" is a command.
setlocal
title sel-audit
set "PATH=%~dp0;%PATH%"
set "DATA=%USERPROFILE%\sel-audit-campagne"
if not exist "%DATA%" mkdir "%DATA%"
cd /d "%DATA%"
cmd /k sel-audit --help
