apiVersion: v2
name: cis
description: Wardian's Content Intelligence Service
type: application
version: 0.1.0
kubeVersion: '>=1.30.0-0'
