package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

type platform struct{ os, arch string }

func parsePlatforms(list string) (platforms []platform, err error) {
	for pair := range strings.SplitSeq(list, ",") {
		system, arch, _ := strings.Cut(pair, "/")
		if system == "" || arch == "" {
			return nil, fmt.Errorf("the platform %q is not OS/ARCH, such as linux/arm64", pair)
		}
		platforms = append(platforms, platform{system, arch})
	}
	return platforms, nil
}

func (p platform) isWindows() bool { return p.os == "windows" }

func (p platform) program() string {
	if p.isWindows() {
		return "kubectl-atom.exe"
	}
	return "kubectl-atom"
}

func (p platform) archiveName(version string) string {
	name := fmt.Sprintf("kubectl-atom_v%s_%s_%s", version, p.os, p.arch)
	if p.isWindows() {
		return name + ".zip"
	}
	return name + ".tar.gz"
}

func (p platform) pack(files ...file) ([]byte, error) {
	if p.isWindows() {
		return packZip(files)
	}
	return packTarGz(files)
}

// compile leaves out the checkout's path and state, so that the same source gives the same bytes.
func (p platform) compile(ctx context.Context, version string) (program []byte, err error) {
	dir, err := os.MkdirTemp("", "dist")
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
	path := filepath.Join(dir, p.program())
	build := exec.CommandContext(ctx, "go", "build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w -X main.version="+version, "-o", path, "./cmd/kubectl-atom")
	build.Env = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+p.os, "GOARCH="+p.arch)
	build.Stderr = os.Stderr
	if err := build.Run(); err != nil {
		return nil, fmt.Errorf("building for %s/%s: %w", p.os, p.arch, err)
	}
	return os.ReadFile(path)
}
