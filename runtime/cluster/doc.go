// Package cluster runs a whole program on workers that may come and go, with the
// same results as on one machine. Temporal is the master, Arrow Flight carries the
// shuffle, and a folder or a bucket of S3 is the shared file system.
//
// A program gets all of it from app.Main, as the flag --cluster and the commands
// worker and jobs. docs/cluster.md describes those, and how the parts fit.
// Only a [Client], which follows jobs that have been submitted, is for other programs.
package cluster
