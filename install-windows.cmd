@echo off
rem Double-click this file to install or upgrade xlregress. See docs\install-windows.md.
rem Paths stay in quotes and out of brackets and CALL, where cmd would parse them again.
setlocal DisableDelayedExpansion
title Install xlregress
set "STATUS=1"
if not exist "%~dp0xlregress\excel\setup\bootstrap.py" goto zipped
pushd "%~dp0"

rem uv and Python go in our own folder. The PATH and the registry are left alone.
set "UV_UNMANAGED_INSTALL=%LOCALAPPDATA%\xlregress\uv"
set "UV_PYTHON_INSTALL_DIR=%LOCALAPPDATA%\xlregress\python"
set "UV_PYTHON_INSTALL_REGISTRY=0"
set "UV_PYTHON_INSTALL_BIN=0"
set "UV_MANAGED_PYTHON=1"
set "UV_NO_CACHE=1"
set "UV_NO_CONFIG=1"
rem Campus networks often have certificates that only Windows knows.
set "UV_SYSTEM_CERTS=1"
rem A user's own uv settings must not move ours, and PowerShell 7's modules break PowerShell 5.
set "UV_INSTALL_DIR="
set "VIRTUAL_ENV="
set "CONDA_PREFIX="
set "PSModulePath="

echo Installing xlregress. Please keep this window open.
if exist "%UV_UNMANAGED_INSTALL%\uv.exe" goto python
powershell -NoProfile -ExecutionPolicy Bypass -Command "irm https://astral.sh/uv/0.14.0/install.ps1 | iex"
if not exist "%UV_UNMANAGED_INSTALL%\uv.exe" goto offline

:python
rem x64 on ARM computers too: only xlwings' x64 wheel has the DLLs that Excel loads.
"%UV_UNMANAGED_INSTALL%\uv.exe" run --no-project --python cpython-3.11-windows-x86_64-none python -E -s -B -X utf8 -m xlregress.excel.setup.bootstrap
set "STATUS=%ERRORLEVEL%"
if "%STATUS%"=="0" goto end
if "%STATUS%"=="3" goto end

:offline
echo.
echo The installation stopped, because Python could not be downloaded or started.
echo Check your internet connection and try again. A school or work computer may block this:
echo see docs\troubleshooting.md. An xlregress that you had before is as it was.
goto end

:zipped
echo This file needs the rest of the download beside it. Right-click the zip file, choose
echo Extract All, and double-click install-windows in the folder that opens.

:end
echo.
pause
exit /b %STATUS%
