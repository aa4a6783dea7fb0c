@echo off
call "%~dp0Preau.bat" --class
