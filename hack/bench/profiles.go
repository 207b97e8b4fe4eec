package main

import (
	"context"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/atom-operator/atom-operator/hack/localcluster"
)

// profile takes one of the operator, and keeps it under the name if profiles are asked for.
func (r *rig) profile(ctx context.Context, kind, name string) {
	keepProfile(name, must(localcluster.Fetch(ctx, http.DefaultClient, "http://"+r.profiler+"/debug/pprof/"+kind)))
}

// profileCPU profiles the next ten seconds of the API server and of any operator, if profiles are asked for.
func (r *rig) profileCPU(ctx context.Context, name string) (await func()) {
	const kind = "profile?seconds=10"
	var profiling sync.WaitGroup
	if *profiles != "" {
		profiling.Go(func() { keepProfile(name+" apiserver", r.fetchFromServer(ctx, "debug/pprof/"+kind)) })
	}
	if *profiles != "" && r.isLaunched {
		profiling.Go(func() { r.profile(ctx, kind, name) })
	}
	return profiling.Wait
}

func keepProfile(name string, profile []byte) {
	if *profiles != "" && name != "" {
		check(os.MkdirAll(*profiles, 0o700))
		check(os.WriteFile(filepath.Join(*profiles, strings.ToLower(strings.ReplaceAll(name, " ", "-"))+".pprof"), profile, 0o600))
	}
}
