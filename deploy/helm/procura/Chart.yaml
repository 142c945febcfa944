apiVersion: v2
name: procura
description: Delegated authority for LLM agents that move money
type: application
version: 0.2.0
appVersion: 0.2.0
