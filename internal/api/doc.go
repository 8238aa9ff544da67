// Package api has the record of Rondo's exported API, api.txt, and the test that holds the code to it.
package api
