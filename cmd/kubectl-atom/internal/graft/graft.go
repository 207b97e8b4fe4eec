// Package graft carries a change that was made to a Go value over to the JSON that the value was read from.
// A merge patch replaces whole lists, so one made from the Go values alone would add the
// empty fields that they print, and drop the fields of a newer CRD.
package graft

import (
	"bytes"
	"encoding/json"
	"slices"
)

type object map[string]json.RawMessage

// Onto returns stored with the difference between before, which is how a Go type prints stored, and after.
func Onto(stored, before, after []byte) ([]byte, error) { return value("", stored, before, after) }

// value takes nil for stored and before where a field is new.
func value(field string, stored, before, after json.RawMessage) (json.RawMessage, error) {
	switch after[0] {
	case '{':
		return members(field, decode[object](stored), decode[object](before), decode[object](after))
	case '[':
		return items(decode[[]json.RawMessage](stored), decode[[]json.RawMessage](before), decode[[]json.RawMessage](after))
	default:
		return after, nil
	}
}

func members(field string, stored, before, after object) (_ json.RawMessage, err error) {
	grafted := object{}
	for key, member := range stored {
		if before[key] == nil || after[key] != nil {
			grafted[key] = member
		}
	}
	for key, member := range after {
		switch {
		case bytes.Equal(member, before[key]):
		case isFiller(field, key, string(member)):
			delete(grafted, key)
		default:
			if grafted[key], err = value(key, stored[key], before[key], member); err != nil {
				return nil, err
			}
		}
	}
	return json.Marshal(grafted)
}

// isFiller reports whether a member is what a pod template's types print for a field that is not set. Others, such as `emptyDir: {}`, have a meaning.
func isFiller(parent, key, member string) bool {
	return member == "null" || member == "{}" && (key == "resources" || key == "metadata") || parent == "resourceFieldRef" && key == "divisor" && member == `"0"`
}

// items pairs each with an earlier one that is equal, or else has its name.
func items(stored, before, after []json.RawMessage) (_ json.RawMessage, err error) {
	grafted := make([]json.RawMessage, len(after))
	for i, item := range after {
		earlier := slices.IndexFunc(before, func(other json.RawMessage) bool { return bytes.Equal(other, item) })
		if name := decode[object](item)["name"]; earlier < 0 && name != nil {
			earlier = slices.IndexFunc(before, func(other json.RawMessage) bool { return bytes.Equal(decode[object](other)["name"], name) })
		}
		if earlier < 0 {
			grafted[i], err = value("", nil, nil, item)
		} else {
			grafted[i], err = value("", stored[earlier], before[earlier], item)
		}
		if err != nil {
			return nil, err
		}
	}
	return json.Marshal(grafted)
}

// decode returns nothing for a value that is absent or of another type.
func decode[T object | []json.RawMessage](raw json.RawMessage) (decoded T) {
	if json.Unmarshal(raw, &decoded) != nil {
		return nil
	}
	return decoded
}
