@echo off
"%~dp0python\python.exe" -I -m sel_audit %*
