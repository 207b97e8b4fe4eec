// Command dist adds the plugin's archives and its krew manifest to a directory, and then the checksums of all that is there.
package main

import (
	"context"
	"flag"
	"fmt"
	"os"
	"path/filepath"
)

func main() {
	dir := flag.String("dir", "", "the directory to write to")
	version := flag.String("version", "", "the version, with no v")
	platforms := flag.String("platforms", "", "OS/ARCH pairs, separated by commas")
	url := flag.String("url", "", "where the directory will be published")
	flag.Parse()
	if err := run(context.Background(), *dir, *version, *platforms, *url); err != nil {
		fmt.Fprintln(os.Stderr, "dist:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, dir, version, platformList, url string) error {
	platforms, err := parsePlatforms(platformList)
	if err != nil {
		return err
	}
	license, err := os.ReadFile("LICENSE")
	if err != nil {
		return err
	}
	manifest := newKrewManifest(version)
	for _, p := range platforms {
		name := p.archiveName(version)
		fmt.Println(filepath.Join(dir, name))
		program, err := p.compile(ctx, version)
		if err != nil {
			return err
		}
		archive, err := p.pack(file{p.program(), 0o755, program}, file{"LICENSE", 0o644, license})
		if err != nil {
			return err
		}
		if err := publish(dir, name, archive); err != nil {
			return err
		}
		manifest.add(p, url, name, archive)
	}
	if err := manifest.write(dir); err != nil {
		return err
	}
	return writeChecksums(dir)
}

func publish(dir, name string, content []byte) error {
	return os.WriteFile(filepath.Join(dir, name), content, 0o644) //nolint:gosec // A release is public.
}
