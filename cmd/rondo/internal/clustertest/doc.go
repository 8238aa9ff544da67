// Package clustertest has the tests that run whole commands on clusters of real
// processes. The test binary is the program: rondo, with a few commands of a user's own.
package clustertest
