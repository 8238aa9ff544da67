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
        graph:
          files: ["**/graph/**", "!$test"]
          list-mode: lax
          allow:
            - github.com/rondo/rondo/internal
            - github.com/rondo/rondo/graph
          deny: &own
            - pkg: github.com/rondo/rondo
              desc: the layers in docs/architecture.md forbid this import
        runtime:
          files: ["**/runtime/*.go", "**/internal/**", "!**/cmd/**", "!**/datasets/**", "!**/crawl/**", "!**/jobs/**", "!**/bench/**", "!**/runtime/cluster/**", "!$test"]
          list-mode: lax
          allow:
            - github.com/rondo/rondo/internal
          deny: *own
        cluster:
          files: ["**/runtime/cluster/**", "**/runtime/sites/**", "!$test"]
          list-mode: lax
          allow:
            - github.com/rondo/rondo/internal
            - github.com/rondo/rondo/runtime$
            - github.com/rondo/rondo/runtime/cluster
            - github.com/rondo/rondo/runtime/internal
          deny: *own
        iterate:
          files: ["**/iterate/**", "!$test"]
          list-mode: lax
          allow:
            - github.com/rondo/rondo/internal
            - github.com/rondo/rondo/graph
            - github.com/rondo/rondo/runtime$
          deny: *own
        pagerank:
          files: ["**/pagerank/**", "!$test"]
          list-mode: lax
          allow:
            - github.com/rondo/rondo/internal/kernel
            - github.com/rondo/rondo/internal/numeric
            - github.com/rondo/rondo/internal/radix
            - github.com/rondo/rondo/graph
            - github.com/rondo/rondo/runtime$
            - github.com/rondo/rondo/iterate
          deny: *own
        datasets:
          files: ["**/datasets/**", "!$test"]
          list-mode: lax
          allow:
            - github.com/rondo/rondo/internal
            - github.com/rondo/rondo/graph
            - github.com/rondo/rondo/datasets
          deny: *own
        jobs:
          files: ["**/jobs/**", "!$test"]
          list-mode: lax
          allow:
            - github.com/rondo/rondo/internal
            - github.com/rondo/rondo/graph
            - github.com/rondo/rondo/runtime$
            - github.com/rondo/rondo/iterate
            - github.com/rondo/rondo/datasets
            - github.com/rondo/rondo/jobs
          deny: *own
        crawl:
          files: ["**/crawl/**", "!**/crawl/table/**", "!$test"]
          list-mode: lax
          allow:
            - github.com/rondo/rondo/internal
            - github.com/rondo/rondo/graph
            - github.com/rondo/rondo/iterate
            - github.com/rondo/rondo/datasets
            - github.com/rondo/rondo/crawl
          deny: *own
        table:
          files: ["**/crawl/table/**", "!$test"]
          list-mode: lax
          allow:
            - github.com/rondo/rondo/internal
            - github.com/rondo/rondo/graph
            - github.com/rondo/rondo/iterate
            - github.com/rondo/rondo/pagerank
            - github.com/rondo/rondo/crawl
          deny: *own
        pebble:
          files: ["$all", "!**/crawl/table/**", "!**/bench/**"]
          deny:
            - pkg: github.com/cockroachdb
              desc: only crawl/table links Pebble
        app:
          files: ["**/app/**", "!$test"]
          list-mode: lax
          allow:
            - github.com/rondo/rondo/internal
            - github.com/rondo/rondo/graph
            - github.com/rondo/rondo/runtime
            - github.com/rondo/rondo/iterate
            - github.com/rondo/rondo/datasets
            - github.com/rondo/rondo/jobs
            - github.com/rondo/rondo/crawl
          deny: *own
        heavy:
          files: ["$all", "!**/runtime/cluster/**", "!**/internal/devserver/**", "!**/internal/testserver/**", "!$test"]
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
          files: ["**/graph/*.go", "**/runtime/*.go", "**/iterate/*.go", "**/pagerank/*.go", "**/jobs/text/*.go", "!$test"]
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
