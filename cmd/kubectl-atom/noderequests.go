package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/labels"
	"sigs.k8s.io/controller-runtime/pkg/client"

	nrv1 "github.com/atom-operator/atom-operator/api/noderequest/v1alpha1"
)

// noderequests returns those of the selected nodes, by name. It fails if there are none.
func (c *cluster) noderequests(ctx context.Context, selector labels.Selector) ([]nrv1.Noderequest, error) {
	var list nrv1.NoderequestList
	switch err := c.List(ctx, &list, client.MatchingLabelsSelector{Selector: selector}, fromCache()); {
	case meta.IsNoMatchError(err):
		return nil, fmt.Errorf("the cluster does not serve %s; install the operator", nrv1.GroupVersion)
	case apierrors.IsForbidden(err):
		return nil, fmt.Errorf("%w; that takes a ClusterRoleBinding, since a role in a namespace does not cover Noderequests", err)
	case err != nil:
		return nil, err
	}
	requests := slices.DeleteFunc(list.Items, func(request nrv1.Noderequest) bool { return request.Status.NodeName == "" })
	slices.SortFunc(requests, func(a, b nrv1.Noderequest) int { return strings.Compare(a.Name, b.Name) })
	switch {
	case len(requests) == 0 && selector.Empty():
		return nil, errors.New("the cluster has no Noderequests; the operator makes them unless its --controllers leaves out noderequest")
	case len(requests) == 0:
		return nil, fmt.Errorf("no node has the labels %s", selector)
	case slices.ContainsFunc(requests, func(request nrv1.Noderequest) bool { return request.Status.State == "" }):
		return nil, errors.New("the Noderequests do not say which nodes take pods; upgrade the operator")
	}
	return requests, nil
}
