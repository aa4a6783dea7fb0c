#!/bin/sh
exec sh "$(dirname "$0")/../linux/preau.sh"
