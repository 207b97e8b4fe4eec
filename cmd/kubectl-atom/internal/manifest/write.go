package manifest

import (
	"encoding/base64"
	"encoding/json"
	"reflect"
	"strings"

	goyaml "go.yaml.in/yaml/v2"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	utiljson "k8s.io/apimachinery/pkg/util/json"
	"sigs.k8s.io/yaml"
)

// A folded line is hard to read and to diff.
func init() { goyaml.FutureLineWrap() }

// YAML is the text of one document.
type YAML []byte

// Join returns the documents as one YAML stream.
func Join(documents []YAML) (stream []byte) {
	for i, document := range documents {
		if i > 0 {
			stream = append(stream, "---\n"...)
		}
		stream = append(stream, document...)
	}
	return stream
}

// List returns the documents as a List in JSON.
func List(documents []YAML) ([]byte, error) {
	list := struct {
		metav1.TypeMeta
		Items []json.RawMessage `json:"items"`
	}{metav1.TypeMeta{APIVersion: "v1", Kind: "List"}, []json.RawMessage{}}
	for _, document := range documents {
		item, err := yaml.YAMLToJSON(document)
		if err != nil {
			return nil, err
		}
		list.Items = append(list.Items, item)
	}
	text, err := json.MarshalIndent(list, "", "    ")
	return append(text, '\n'), err
}

// YAML returns the document unchanged: as it was written, if that was in YAML.
func (d *Document) YAML() (YAML, error) {
	if d.text != nil {
		return d.text, nil
	}
	return FromJSON(d.JSON)
}

// FromJSON converts an object of any kind.
func FromJSON(raw []byte) (YAML, error) {
	var tree any
	if err := utiljson.Unmarshal(raw, &tree); err != nil {
		return nil, err
	}
	return goyaml.Marshal(tree)
}

// Marshal writes an object as a person would: with its fields in the order of its type, so that a container's name
// comes first, and without those that a Go struct cannot leave out, such as `resources: {}`.
func Marshal(object runtime.Object) (YAML, error) {
	return goyaml.Marshal(treeOf(reflect.ValueOf(object)))
}

// treeOf converts a value to the generic form that the YAML library takes.
func treeOf(value reflect.Value) any {
	switch value = reflect.Indirect(value); {
	case !value.IsValid():
		return nil
	case isScalar(value.Type()):
		// It was decoded from JSON, and so can be encoded and decoded again.
		var scalar any
		raw, _ := json.Marshal(value.Interface())
		_ = utiljson.Unmarshal(raw, &scalar)
		return scalar
	case value.Kind() == reflect.Struct:
		return fieldsOf(value)
	case value.Type() == reflect.TypeFor[[]byte]():
		return base64.StdEncoding.EncodeToString(value.Bytes())
	case value.Kind() == reflect.Slice:
		items := make([]any, value.Len())
		for i := range items {
			items[i] = treeOf(value.Index(i))
		}
		return items
	case value.Kind() == reflect.Map:
		members := map[string]any{}
		for key, member := range value.Seq2() {
			members[key.String()] = treeOf(member)
		}
		return members
	default:
		return value.Interface()
	}
}

// isScalar is true of Kubernetes' types that have a text form, such as a quantity or a time.
func isScalar(of reflect.Type) bool {
	return strings.HasPrefix(of.PkgPath(), "k8s.io/") && of.Implements(reflect.TypeFor[json.Marshaler]())
}

func fieldsOf(value reflect.Value) goyaml.MapSlice {
	if meta, ok := reflect.TypeAssert[metav1.TypeMeta](value); ok && meta.Kind != "" {
		return goyaml.MapSlice{{Key: "apiVersion", Value: meta.APIVersion}, {Key: "kind", Value: meta.Kind}}
	}
	fields := goyaml.MapSlice{}
	for member, content := range value.Fields() {
		name, options, _ := strings.Cut(member.Tag.Get("json"), ",")
		if name == "-" || isLeftOut(content, options != "") {
			continue
		}
		tree := treeOf(content)
		switch nested, isStruct := tree.(goyaml.MapSlice); {
		case name == "":
			fields = append(fields, nested...)
		case !isStruct || len(nested) > 0 || content.Kind() == reflect.Pointer:
			fields = append(fields, goyaml.MapItem{Key: name, Value: tree})
		}
	}
	return fields
}

func isLeftOut(content reflect.Value, isOptional bool) bool {
	switch content.Kind() {
	case reflect.Slice, reflect.Map:
		return content.IsNil() || isOptional && content.Len() == 0
	case reflect.Struct, reflect.Pointer:
		return content.IsZero()
	default:
		return isOptional && content.IsZero()
	}
}
