@echo off
setlocal
title Preau
rem Opened from inside the ZIP, this file is unpacked alone.
if not exist "%~dp0python\python.exe" goto not_extracted
if exist "%~dp0donnees\" set "PREAU_DATA=%~dp0donnees"
rem Another Python on this computer must not leak in.
set PYTHONHOME=
set PYTHONPATH=
set PYTHONNOUSERSITE=1
set PYTHONUTF8=1
echo Preau demarre. La premiere fois, cela peut prendre une minute...
"%~dp0python\python.exe" -P -m preau %*
if errorlevel 1 goto failed
exit /b 0

:not_extracted
echo Il faut d'abord extraire le ZIP : clic droit sur le ZIP, "Extraire tout",
echo puis double-cliquez sur Preau dans le nouveau dossier.
echo Extract the ZIP first: right-click it, "Extract all", then open Preau in the new folder.
:failed
pause
exit /b 1
