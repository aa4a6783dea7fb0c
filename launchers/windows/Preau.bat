@echo off
title Preau
if not exist "%~dp0..\..\start.py" (
  echo Extrayez d'abord tout le ZIP : clic droit, Extraire tout. / Extract the whole ZIP first.
  pause
  exit /b 1
)
set PYTHON=py -3
%PYTHON% --version >nul 2>&1 || set PYTHON=python
%PYTHON% --version >nul 2>&1 || echo Installez Python 3.11 ou plus recent depuis python.org, puis relancez. / Install Python 3.11 or newer from python.org.
%PYTHON% "%~dp0..\..\start.py" %*
if errorlevel 1 pause
