// Package app gives a program the flags, progress bars, output rules and exit
// codes that the rondo command has. The command itself is built on it.
//
// The exit codes are:
//
//	0    done
//	1    bad input, or a failure
//	2    wrong usage: see [Usagef]
//	3    results were written, but the error wraps iterate.ErrNotConverged
//	130  interrupted
package app
