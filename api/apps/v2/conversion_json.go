package v2

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"

	v1 "github.com/atom-operator/atom-operator/api/apps/v1"
	"github.com/atom-operator/atom-operator/api/strictjson"
)

// Conversion works on raw JSON. Going through Go types would rewrite the user's
// text (1000m to 1) and drop the fields of a CRD that is newer than this build.

// v1Fields lists what each section holds in v1. Since v1 is frozen, any other
// field belongs to v2, whether or not this build knows it.
var v1Fields = map[string][]string{
	"spec":   {"deployment", "service"},
	"status": {"observedGeneration", "conditions", "workflow", "network", "selector", "summary", "children"},
}

// ToV1JSON converts a v2 Atom to v1, moving what v1 lacks into FieldsAnnotation.
// It fails only on input that is not a Kubernetes object.
func ToV1JSON(atom []byte) ([]byte, error) {
	doc, err := parseDocument(atom)
	if err != nil {
		return nil, err
	}
	// An Atom that was rewritten while conversion was off has the annotation in v2.
	doc.liftAnnotation()
	doc.addStandIn()
	carried := map[string]object{}
	for name, section := range doc.sections {
		for key, value := range section {
			if !slices.Contains(v1Fields[name], key) {
				put(carried, name, key, value)
				delete(section, key)
			}
		}
	}
	if len(carried) > 0 {
		doc.annotations[FieldsAnnotation] = string(encode(carried))
	}
	return doc.encodeAs(v1.GroupVersion.String()), nil
}

// FromV1JSON converts a v1 Atom to v2, moving the fields in FieldsAnnotation to
// their places. Whatever is malformed there is left out, because one Atom that
// did not convert would break every list. It fails only on input that is not a
// Kubernetes object.
func FromV1JSON(atom []byte) ([]byte, error) {
	doc, err := parseDocument(atom)
	if err != nil {
		return nil, err
	}
	doc.liftAnnotation()
	doc.removeStandIn()
	return doc.encodeAs(GroupVersion.String()), nil
}

// liftAnnotation replaces FieldsAnnotation by those of its fields that are not set.
func (d *document) liftAnnotation() {
	var carried map[string]object
	if json.Unmarshal([]byte(d.annotations[FieldsAnnotation]), &carried) == nil {
		for name, section := range carried {
			for key, value := range section {
				if d.sections[name][key] == nil && canCarry(name, key) && decodes(name, key, value) {
					put(d.sections, name, key, value)
				}
			}
		}
	}
	delete(d.annotations, FieldsAnnotation)
}

// ValidateFieldsAnnotation reports whatever FromV1JSON would leave out of the
// annotation's value, and any field in it that this build does not know.
func ValidateFieldsAnnotation(value string) error {
	var carried map[string]object
	if err := json.Unmarshal([]byte(value), &carried); err != nil {
		return fmt.Errorf(`not of the form {"spec":{...}}: %w`, err)
	}
	for name, section := range carried {
		for key := range section {
			if !canCarry(name, key) {
				return fmt.Errorf("%q does not belong here", name+"."+key)
			}
		}
	}
	if mistakes := strictjson.Check[Atom]([]byte(value), nil); len(mistakes) > 0 {
		return mistakes[0]
	}
	return nil
}

// WithStatusOf returns a value of FieldsAnnotation with the status of another in
// place of its own. A value that is malformed is returned as it is.
func WithStatusOf(other, value string) string {
	var carried, stored map[string]object
	if json.Unmarshal([]byte(value), &carried) != nil || carried == nil || json.Unmarshal([]byte(other), &stored) != nil && other != "" {
		return value
	}
	if carried["status"] = stored["status"]; len(stored["status"]) == 0 {
		delete(carried, "status")
	}
	return string(encode(carried))
}

func canCarry(section, key string) bool {
	native, isSection := v1Fields[section]
	return isSection && !slices.Contains(native, key)
}

// decodes reports whether both the API server, which decodes without types, and
// a typed client could read an Atom that has this field.
func decodes(section, key string, value json.RawMessage) bool {
	atom := encode(map[string]object{section: {key: value}})
	var untyped any
	return json.Unmarshal(atom, &untyped) == nil && strictjson.Decodes[Atom](atom)
}

type object map[string]json.RawMessage

func put(sections map[string]object, name, key string, value json.RawMessage) {
	if sections[name] == nil {
		sections[name] = object{}
	}
	sections[name][key] = value
}

// document is an Atom opened just far enough to move fields about.
type document struct {
	root, metadata object
	annotations    map[string]string
	sections       map[string]object
}

func parseDocument(atom []byte) (*document, error) {
	doc := &document{sections: map[string]object{}}
	if err := json.Unmarshal(atom, &doc.root); err != nil || doc.root == nil {
		return nil, fmt.Errorf("an Atom must be a JSON object, not %.20q", atom)
	}
	if err := decodeField(doc.root, "metadata", &doc.metadata); err != nil {
		return nil, err
	}
	if err := decodeField(doc.metadata, "annotations", &doc.annotations); err != nil {
		return nil, err
	}
	if doc.metadata == nil {
		doc.metadata = object{}
	}
	if doc.annotations == nil {
		doc.annotations = map[string]string{}
	}
	for name := range v1Fields {
		var section object
		if err := decodeField(doc.root, name, &section); err != nil {
			return nil, err
		}
		if section != nil {
			doc.sections[name] = section
		}
	}
	return doc, nil
}

func decodeField[T object | map[string]string](parent object, key string, into *T) error {
	raw, ok := parent[key]
	if !ok {
		return nil
	}
	if err := json.Unmarshal(raw, into); err != nil {
		return fmt.Errorf("%s: %w", key, err)
	}
	return nil
}

func (d *document) encodeAs(apiVersion string) []byte {
	// A typed object from a client has no apiVersion, and gains none.
	if _, ok := d.root["apiVersion"]; ok {
		d.root["apiVersion"] = encode(apiVersion)
	}
	delete(d.metadata, "annotations")
	if len(d.annotations) > 0 {
		d.metadata["annotations"] = encode(d.annotations)
	}
	// Server-side apply converts parts of objects, and the API server refuses an answer without metadata.
	d.root["metadata"] = encode(d.metadata)
	for name, section := range d.sections {
		d.root[name] = encode(section)
	}
	return encode(d.root)
}

// encode cannot fail: its types hold only strings and JSON that has been parsed.
func encode[T string | map[string]string | object | map[string]object](value T) json.RawMessage {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		panic(err)
	}
	return bytes.TrimSpace(out.Bytes())
}
