// Package strictjson checks JSON against a Go type, as the API server does against a schema. A decoder would
// stop at the first bad value, give no path for a quantity, and take hours over one such as 1e-999999999.
package strictjson

import (
	"encoding/json"
	"errors"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/util/validation/field"
)

// Check returns an error for each field that T lacks and each value that it cannot hold.
func Check[T any](raw []byte, path *field.Path) field.ErrorList {
	return CheckType(raw, reflect.TypeFor[T](), path)
}

// Decodes reports whether a decoder that skips unknown fields could read the JSON into a T.
func Decodes[T any](raw []byte) bool {
	return !slices.ContainsFunc(Check[T](raw, nil), func(err *field.Error) bool { return err.Type != field.ErrorTypeForbidden })
}

// CheckType is Check for a type that is known only at run time.
func CheckType(raw json.RawMessage, into reflect.Type, path *field.Path) (errs field.ErrorList) {
	var members map[string]json.RawMessage
	var items []json.RawMessage
	switch kind := into.Kind(); {
	case kind == reflect.Pointer:
		return CheckType(raw, into.Elem(), path)
	case reflect.PointerTo(into).Implements(reflect.TypeFor[json.Unmarshaler]()):
	case (kind == reflect.Struct || kind == reflect.Map) && json.Unmarshal(raw, &members) == nil:
		return checkMembers(members, into, path)
	case kind == reflect.Slice && json.Unmarshal(raw, &items) == nil:
		for i, item := range items {
			errs = append(errs, CheckType(item, into.Elem(), path.Index(i))...)
		}
		return errs
	}
	if detail := whyUnreadable(raw, into); detail != "" {
		errs = append(errs, field.TypeInvalid(path, field.OmitValueType{}, detail))
	}
	return errs
}

func checkMembers(members map[string]json.RawMessage, into reflect.Type, path *field.Path) (errs field.ErrorList) {
	for _, name := range slices.Sorted(maps.Keys(members)) {
		if into.Kind() == reflect.Map {
			errs = append(errs, CheckType(members[name], into.Elem(), path.Key(name))...)
		} else if member := fieldNamed(into, name); member != nil {
			errs = append(errs, CheckType(members[name], member, path.Child(name))...)
		} else {
			errs = append(errs, field.Forbidden(path.Child(name), "unknown field"))
		}
	}
	return errs
}

// fieldNamed returns the type of a struct's field by its name in JSON, or nil.
func fieldNamed(parent reflect.Type, name string) reflect.Type {
	if parent.Kind() == reflect.Pointer {
		parent = parent.Elem()
	}
	for member := range parent.Fields() {
		switch key, _, _ := strings.Cut(member.Tag.Get("json"), ","); {
		case key == "" && member.Anonymous:
			if inlined := fieldNamed(member.Type, name); inlined != nil {
				return inlined
			}
		case key == name && key != "-":
			return member.Type
		}
	}
	return nil
}

var vastExponent = regexp.MustCompile(`[eE][+-]?0*[1-9][0-9]{3}`)

func whyUnreadable(raw json.RawMessage, into reflect.Type) string {
	isQuantity := into == reflect.TypeFor[resource.Quantity]()
	if isQuantity && vastExponent.Match(raw) {
		return "a quantity's exponent has more than three digits"
	}
	err := json.Unmarshal(raw, reflect.New(into).Interface())
	switch wrongType, isWrongType := errors.AsType[*json.UnmarshalTypeError](err); {
	case err == nil:
		return ""
	case isQuantity:
		return "must be a quantity, such as 500m or 1Gi"
	case isWrongType:
		return "must be " + describe(wrongType.Type.Kind()) + ", not " + wrongType.Value
	default:
		return err.Error()
	}
}

func describe(kind reflect.Kind) string {
	switch kind {
	case reflect.Struct, reflect.Map:
		return "an object"
	case reflect.Slice:
		return "a list"
	default:
		return "of type " + kind.String()
	}
}
