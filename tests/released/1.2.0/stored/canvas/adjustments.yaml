"1001": {points: {Style: 8}, comment: Name your constants.}
"1002": {points: {Style: 10}, late_by: 50h, extension: 1d}
"1003": {points: {Style: 5}, score: 55, reason: Regrade request}
"1004": {points: {Style: 3}}
