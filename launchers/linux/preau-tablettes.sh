#!/bin/sh
exec "$(dirname "$0")/preau.sh" --class
