package main

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
)

func checksum(content []byte) string { return fmt.Sprintf("%x", sha256.Sum256(content)) }

// writeChecksums writes what `sha256sum --check` reads.
func writeChecksums(dir string) error {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return err
	}
	var lines []byte
	for _, entry := range entries {
		content, err := os.ReadFile(filepath.Join(dir, entry.Name()))
		if err != nil {
			return err
		}
		lines = fmt.Appendf(lines, "%s  %s\n", checksum(content), entry.Name())
	}
	return publish(dir, "checksums.txt", lines)
}
