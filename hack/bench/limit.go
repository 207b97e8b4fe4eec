package main

import (
	"context"
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strconv"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/serializer/protobuf"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/rest"
)

// limitNodes is the most that Kubernetes supports. With podsPerNode, so is the number of pods.
const limitNodes = 5000

// benchLimit uses real Nodes and Noderequests, and pods that a proxy makes up. It then adds Atoms.
func benchLimit(ctx context.Context, results *report) {
	r := newRig(ctx, 0)
	defer r.stop()
	progress("Creating %d nodes", limitNodes)
	r.createNodes(ctx, 0, limitNodes)

	passOn := httputil.NewSingleHostReverseProxy(must(url.Parse(r.operator.Config.Host)))
	passOn.Transport, passOn.ErrorLog = must(rest.TransportFor(r.operator.Config)), slog.NewLogLogger(slog.DiscardHandler, slog.LevelError)
	routes := http.NewServeMux()
	routes.Handle("/", passOn)
	routes.HandleFunc("GET /api/v1/pods", serveSyntheticPods)
	proxy := httptest.NewServer(routes)
	defer proxy.Close()
	defer r.operator.Stop()
	r.operator.Config = &rest.Config{Host: proxy.URL}

	r.countFromColdStart(ctx, limitNodes)
	r.profile(ctx, "heap?gc=1", "limit-heap")
	results.add("heap at 5000 nodes and 150000 synthetic pods", r.heap(ctx), 400, " MiB", fmt.Sprintf("peak RSS %.0f MiB", peakRSS(r.operator.PID())))

	r.createAtoms(ctx, r.spreadAtoms(ctx))
	peak := peakRSS(r.operator.PID())
	r.startOperator(ctx)
	poll(ctx, time.Second, func() bool { return r.reconciles(ctx) >= manyAtoms })
	restarted := peakRSS(r.operator.PID())
	results.add("peak RSS with 5000 Atoms too", max(peak, restarted), noTarget, " MiB",
		fmt.Sprintf("%.0f MiB while they are made, %.0f MiB after a restart; heap %.0f MiB", peak, restarted, r.heap(ctx)))
}

func serveSyntheticPods(w http.ResponseWriter, request *http.Request) {
	const total = limitNodes * podsPerNode
	query := request.URL.Query()
	if query.Has("sendInitialEvents") {
		http.Error(w, "no streaming lists", http.StatusUnprocessableEntity)
		return
	}
	w.Header().Set("Content-Type", runtime.ContentTypeProtobuf)
	if query.Has("watch") {
		check(http.NewResponseController(w).Flush())
		<-request.Context().Done()
		return
	}

	first, _ := strconv.Atoi(query.Get("continue"))
	end := min(first+must(strconv.Atoi(query.Get("limit"))), total)
	page := &corev1.PodList{TypeMeta: metav1.TypeMeta{APIVersion: "v1", Kind: "PodList"}, ListMeta: metav1.ListMeta{ResourceVersion: "1"}}
	if end < total {
		page.Continue = strconv.Itoa(end)
	}
	uid := func(number int) types.UID { return types.UID(fmt.Sprintf("%036d", number)) }
	for i := first; i < end; i++ {
		pod := newPod(i, i%limitNodes)
		pod.UID, pod.ResourceVersion = uid(i), strconv.Itoa(1e8+i)
		pod.OwnerReferences = []metav1.OwnerReference{{
			APIVersion: "apps/v1", Kind: "ReplicaSet", Name: pod.Name[:strings.LastIndex(pod.Name, "-")], UID: uid(total + i/podsPerApp), Controller: new(true),
		}}
		page.Items = append(page.Items, *pod)
	}
	check(protobuf.NewSerializer(nil, nil).Encode(page, w))
}
