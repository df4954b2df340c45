@echo off
rem Drop a chat log or a forum page on this file to open the report of its last fight.
rem Deposez un journal ou une page de forum sur ce fichier pour ouvrir le rapport du dernier combat.
setlocal
if "%~1"=="" (
  echo Deposez un journal sur ce fichier. / Drop a log on this file.
  pause
  exit /b 2
)
rem uv installs its tools there, even before that folder is on the PATH.
set "PATH=%PATH%;%USERPROFILE%\.local\bin"
sel-audit report %* --open -o "%TEMP%\sel-audit-%RANDOM%.html"
if errorlevel 1 pause
