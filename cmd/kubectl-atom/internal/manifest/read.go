package manifest

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
	utilyaml "k8s.io/apimachinery/pkg/util/yaml"
	"k8s.io/cli-runtime/pkg/resource"
)

// Read returns the objects in files, in the manifests of directories, and in stdin for "-".
func Read(paths []string, isRecursive bool, stdin io.Reader) (all []*Document, err error) {
	add := func(name string, content io.Reader) error {
		documents, err := Parse(name, content)
		all = append(all, documents...)
		return err
	}
	for _, root := range paths {
		if root == "-" {
			err = add("stdin", stdin)
		} else {
			err = eachFile(root, isRecursive, add)
		}
		if err != nil {
			return nil, err
		}
	}
	if len(all) == 0 {
		return nil, errors.New("there is no object in the input")
	}
	return all, nil
}

func eachFile(root string, isRecursive bool, read func(name string, content io.Reader) error) error {
	if info, err := os.Stat(root); err == nil && info.IsDir() {
		// The separator has a link to a directory followed.
		root += string(filepath.Separator)
	}
	return filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && path != root && !isRecursive:
			return fs.SkipDir
		case entry.IsDir(), path != root && !slices.Contains(resource.FileExtensions, filepath.Ext(path)):
			return nil
		}
		content, err := os.ReadFile(path) //nolint:gosec // The user names it.
		if err != nil {
			return err
		}
		return read(path, bytes.NewReader(content))
	})
}

// Parse reads YAML or JSON as kubectl does. It skips empty documents, and takes Lists apart.
func Parse(name string, content io.Reader) (documents []*Document, err error) {
	reader := utilyaml.NewYAMLReader(bufio.NewReader(transform.NewReader(content, unicode.BOMOverride(transform.Nop))))
	for number := 1; ; {
		text, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return documents, nil
		}
		if bytes.HasPrefix(text, []byte("---")) {
			// The reader leaves a separator that no content precedes.
			_, text, _ = bytes.Cut(text, []byte("\n"))
		}
		values, errValues := valuesIn(text)
		if err = cmp.Or(err, errValues); err != nil {
			return nil, fmt.Errorf("%s: document %d: %w", name, number+len(values), err)
		}
		for _, value := range values {
			document := &Document{JSON: value, Origin: fmt.Sprintf("%s: document %d", name, number)}
			if !utilyaml.IsJSONBuffer(text) {
				document.text = text
			}
			if documents, err = appendObjects(documents, document, metav1.TypeMeta{}); err != nil {
				return nil, err
			}
			number++
		}
	}
}

// valuesIn returns several only for JSON, which needs no separator.
func valuesIn(text []byte) (values []json.RawMessage, err error) {
	decoder := utilyaml.NewYAMLOrJSONDecoder(bytes.NewReader(text), len(text))
	for {
		var value json.RawMessage
		switch err := decoder.Decode(&value); {
		case errors.Is(err, io.EOF):
			return values, nil
		case err != nil:
			return values, err
		case len(value) > 0 && string(value) != "null":
			values = append(values, value)
		}
	}
}

// appendObjects adds the document, or its items. Those of a list such as DeploymentList may leave their type implied.
func appendObjects(documents []*Document, document *Document, implied metav1.TypeMeta) (_ []*Document, err error) {
	items, err := document.readHead(implied)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", document.Origin, err)
	}
	itemKind, isList := strings.CutSuffix(document.Kind, "List")
	if !isList || document.Name != "" {
		return append(documents, document), document.Wrap(document.checkName())
	}
	for i, value := range items {
		item := &Document{JSON: value, Origin: fmt.Sprintf("%s, items[%d]", document.Origin, i)}
		if documents, err = appendObjects(documents, item, metav1.TypeMeta{APIVersion: document.APIVersion, Kind: itemKind}); err != nil {
			return nil, err
		}
	}
	return documents, nil
}

// head is what is read of an object of any kind.
type head struct {
	APIVersion string            `json:"apiVersion"`
	Kind       string            `json:"kind"`
	Metadata   metav1.ObjectMeta `json:"metadata"`
	Items      []json.RawMessage `json:"items"`
}

func (d *Document) readHead(implied metav1.TypeMeta) ([]json.RawMessage, error) {
	var members map[string]json.RawMessage
	if json.Unmarshal(d.JSON, &members) != nil || members == nil {
		return nil, errors.New("must be an object with an apiVersion and a kind")
	}
	var read head
	if err := DecodeKnown(d.JSON, &read); err != nil {
		return nil, err
	}
	d.APIVersion, d.Kind, d.ObjectMeta = cmp.Or(read.APIVersion, implied.APIVersion), cmp.Or(read.Kind, implied.Kind), read.Metadata
	switch {
	case d.Kind == "":
		return nil, field.Required(field.NewPath("kind"), "")
	case d.APIVersion == "":
		return nil, field.Required(field.NewPath("apiVersion"), "")
	case read.Kind != "" && read.APIVersion != "":
		return read.Items, nil
	}
	// Neither strings nor what was decoded can fail to encode.
	members["kind"], _ = json.Marshal(d.Kind)
	members["apiVersion"], _ = json.Marshal(d.APIVersion)
	d.JSON, _ = json.Marshal(members)
	return read.Items, nil
}

func (d *Document) checkName() error {
	switch {
	case d.GroupVersionKind().Group == "kustomize.config.k8s.io":
		return errors.New("is not an object; pipe `kustomize build` into `-f -`")
	case d.Name+d.GenerateName == "":
		return field.Required(field.NewPath("metadata", "name"), "")
	default:
		return nil
	}
}
