version: "2"

linters:
  default: standard
  enable:
    - depguard
    - errorlint
    - gocognit
    - gocritic
    - misspell
    - modernize
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usetesting
  settings:
    gocognit:
      min-complexity: 30
    depguard:
      rules:
        ground:
          files: ["${config-path}/internal/**", "${config-path}/runtime/*.go", "!$test"]
          list-mode: lax
          allow:
            - github.com/rondo/rondo/internal/
          deny: &own
            - pkg: github.com/rondo/rondo
              desc: the layers in docs/architecture.md forbid this import
        graph:
          files: ["${config-path}/graph/**", "!$test"]
          list-mode: lax
          allow:
            - github.com/rondo/rondo/internal/
            - github.com/rondo/rondo/graph$
          deny: *own
        cluster:
          files: ["${config-path}/runtime/*/**", "!$test"]
          list-mode: lax
          allow:
            - github.com/rondo/rondo/internal/
            - github.com/rondo/rondo/runtime$
            - github.com/rondo/rondo/runtime/cluster
          deny: *own
        iterate:
          files: ["${config-path}/iterate/**", "!$test"]
          list-mode: lax
          allow:
            - github.com/rondo/rondo/internal/
            - github.com/rondo/rondo/graph$
            - github.com/rondo/rondo/runtime$
          deny: *own
        datasets:
          files: ["${config-path}/datasets/**", "!$test"]
          list-mode: lax
          allow:
            - github.com/rondo/rondo/internal/
            - github.com/rondo/rondo/graph
            - github.com/rondo/rondo/datasets
          deny: *own
        # Jobs see neither a graph's tiles nor the round contract, so they cannot go round iterate.
        pagerank:
          files: ["${config-path}/pagerank/**", "!$test"]
          list-mode: lax
          allow:
            - github.com/rondo/rondo/internal/kernel
            - github.com/rondo/rondo/internal/numeric
            - github.com/rondo/rondo/internal/radix
            - github.com/rondo/rondo/graph$
            - github.com/rondo/rondo/iterate
          deny: *own
        jobs:
          files: ["${config-path}/jobs/**", "!${config-path}/jobs/build/**", "!${config-path}/jobs/internal/jobtest/**", "!$test"]
          list-mode: lax
          allow:
            - github.com/rondo/rondo/internal/files
            - github.com/rondo/rondo/internal/input
            - github.com/rondo/rondo/internal/kernel
            - github.com/rondo/rondo/internal/nearest
            - github.com/rondo/rondo/internal/numeric
            - github.com/rondo/rondo/graph
            - github.com/rondo/rondo/iterate
            - github.com/rondo/rondo/datasets
            - github.com/rondo/rondo/jobs
          deny: *own
        # The one job whose result is a graph's tiles, and the jobs' test helpers.
        build:
          files: ["${config-path}/jobs/build/**", "${config-path}/jobs/internal/jobtest/**", "!$test"]
          list-mode: lax
          allow:
            - github.com/rondo/rondo/internal/
            - github.com/rondo/rondo/graph
            - github.com/rondo/rondo/runtime$
            - github.com/rondo/rondo/iterate
            - github.com/rondo/rondo/datasets
          deny: *own
        crawl:
          files: ["${config-path}/crawl/**", "!${config-path}/crawl/table/**", "!$test"]
          list-mode: lax
          allow:
            - github.com/rondo/rondo/internal/
            - github.com/rondo/rondo/graph
            - github.com/rondo/rondo/iterate
            - github.com/rondo/rondo/datasets
            - github.com/rondo/rondo/crawl/internal/
          deny: *own
        table:
          files: ["${config-path}/crawl/table/**", "!$test"]
          list-mode: lax
          allow:
            - github.com/rondo/rondo/internal/
            - github.com/rondo/rondo/graph
            - github.com/rondo/rondo/iterate
            - github.com/rondo/rondo/datasets
            - github.com/rondo/rondo/pagerank
            - github.com/rondo/rondo/crawl
          deny: *own
        app:
          files: ["${config-path}/app/**", "!$test"]
          list-mode: lax
          allow:
            - github.com/rondo/rondo/internal/
            - github.com/rondo/rondo/graph
            - github.com/rondo/rondo/runtime
            - github.com/rondo/rondo/iterate
            - github.com/rondo/rondo/datasets
            - github.com/rondo/rondo/jobs
            - github.com/rondo/rondo/crawl
          deny: *own
        examples:
          files: ["${config-path}/examples/**", "!$test"]
          deny:
            - pkg: github.com/rondo/rondo/internal
              desc: a user's program could not import it
        pebble:
          files: ["$all", "!${config-path}/crawl/table/**", "!${config-path}/bench/**"]
          deny:
            - pkg: github.com/cockroachdb
              desc: only crawl/table links Pebble
        heavy:
          files: ["$all", "!${config-path}/runtime/cluster/**", "!${config-path}/internal/devserver/**", "!${config-path}/internal/testserver/**", "!$test"]
          deny:
            - pkg: go.temporal.io
              desc: &cluster only runtime/cluster links the cluster's libraries
            - pkg: google.golang.org/grpc
              desc: *cluster
            - pkg: gocloud.dev
              desc: *cluster
            - pkg: github.com/aws
              desc: *cluster
        light:
          files: ["${config-path}/graph/*.go", "${config-path}/runtime/*.go", "${config-path}/iterate/*.go", "${config-path}/pagerank/*.go", "${config-path}/jobs/text/*.go", "!$test"]
          list-mode: strict
          allow:
            - $gostd
            - github.com/rondo/rondo
  exclusions:
    presets:
      - std-error-handling
    rules:
      # It does not see that the round contract fixes these generic methods' types.
      - path: iterate/(vertex|part|dense)job.go
        linters: [unparam]

formatters:
  enable:
    - gofmt
    - goimports
