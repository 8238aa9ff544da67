//go:build !linux

package main

import (
	"context"
	"errors"
)

func clusterSuite(context.Context, *workspace) (results, error) {
	return nil, errors.New("the cluster suite runs only on Linux")
}

func sitesSuite(context.Context, *workspace) (results, error) {
	return nil, errors.New("the sites suite runs only on Linux")
}
