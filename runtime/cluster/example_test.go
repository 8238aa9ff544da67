package cluster_test

import (
	"context"
	"fmt"
	"log"

	"github.com/rondo/rondo/runtime/cluster"
)

// This lists the jobs of the cluster that rondo cluster up has started.
func ExampleClient_List() {
	ctx := context.Background()
	client, err := cluster.Dial(ctx, cluster.Config{Address: "127.0.0.1:7233"})
	if err != nil {
		log.Fatal(err)
	}
	jobs, err := client.List(ctx)
	if client.Close(); err != nil {
		log.Fatal(err)
	}
	for _, job := range jobs {
		fmt.Println(job.ID, job.Command, job.State)
	}
}
