@echo off
rem Opens the desk, with any files that were dropped here.
rem No block in brackets: a folder such as "sel-audit (1)" would close it.
setlocal
title sel-audit
if not exist "%~dp0python\python.exe" goto still_zipped
set "DATA=%USERPROFILE%\sel-audit-campagne"
if not exist "%DATA%" mkdir "%DATA%"
"%~dp0python\python.exe" -I -m sel_audit desk "%DATA%" %*
if not errorlevel 1 exit /b 0
pause
exit /b 2

:still_zipped
echo Faites d'abord un clic droit sur le zip, puis "Extraire tout".
echo First right-click the zip, then "Extract All".
pause
exit /b 2
